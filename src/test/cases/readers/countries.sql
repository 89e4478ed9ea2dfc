SELECT country, COUNT(*) AS customers FROM sales.customers GROUP BY country
