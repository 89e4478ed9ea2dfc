SELECT name FROM sales.customers
