SELECT country, COUNT(*) AS n FROM history_ext.history GROUP BY country
