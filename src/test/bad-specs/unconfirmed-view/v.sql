SELECT TOP 10 total FROM sales.orders
