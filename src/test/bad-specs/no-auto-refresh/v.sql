SELECT total, GETDATE() AS seen
FROM sales_ext.orders
JOIN events_ext.clicks USING (order_id)
