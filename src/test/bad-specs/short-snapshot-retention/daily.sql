SELECT joined, COUNT(*) AS n FROM history_ext.history GROUP BY joined
