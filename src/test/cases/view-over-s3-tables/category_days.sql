SELECT c.category_id, c.department, s.scanned_on, COUNT(*) AS scans
FROM depot_ext.scans s
JOIN public.categories c ON c.category_id = s.category_id
GROUP BY c.category_id, c.department, s.scanned_on;
