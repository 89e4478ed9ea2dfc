SELECT total FROM sales.orders
