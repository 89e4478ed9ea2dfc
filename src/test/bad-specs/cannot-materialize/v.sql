SELECT total
FROM reports.late
ORDER BY total
LIMIT 10
