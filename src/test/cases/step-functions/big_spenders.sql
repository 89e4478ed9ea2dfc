SELECT customer_id, total FROM reports.order_totals WHERE total > 1000
