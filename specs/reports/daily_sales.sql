-- Cancelled orders are refunded, so they are no revenue.
SELECT ordered_at::date AS sold_on, status, COUNT(*) AS orders, SUM(total) AS revenue
FROM sales.orders
WHERE status <> 'cancelled'
GROUP BY 1, 2;
