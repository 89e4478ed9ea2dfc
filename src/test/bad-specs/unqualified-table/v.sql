SELECT total FROM orders
