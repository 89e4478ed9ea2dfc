SELECT 1 FROM sales.orders__deleted, awsdatacatalog.sales.orders
