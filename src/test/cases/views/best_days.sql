WITH ranked AS (
  SELECT d.*, RANK() OVER (PARTITION BY country ORDER BY revenue DESC) AS place
  FROM reports.daily_sales d
)
SELECT country, sold_on, r.revenue, c.revenue AS country_revenue
FROM ranked r
JOIN reports.country_sales c USING (country)
WHERE place = 1
ORDER BY country;
