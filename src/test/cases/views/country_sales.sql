SELECT country, SUM(orders) AS orders, SUM(revenue) AS revenue
FROM reports.daily_sales
GROUP BY country
