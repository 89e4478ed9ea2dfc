SELECT SUM(total) AS total FROM sales_ext.orders
