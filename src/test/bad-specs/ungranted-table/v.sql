SELECT * FROM sales_ext.refunds
