SELECT * FROM sales_ext.products
