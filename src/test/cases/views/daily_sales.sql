-- What each country bought each day;

SELECT o.ordered_at::date AS sold_on, c.country, COUNT(*) AS orders, SUM(o.total) AS revenue
FROM sales.orders o
JOIN sales.customers c USING (customer_id)
WHERE o.status <> 'cancelled' -- these were refunded;

GROUP BY 1, 2;
