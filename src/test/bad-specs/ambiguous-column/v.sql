SELECT total FROM sales.orders a JOIN sales.orders b USING (order_id)
