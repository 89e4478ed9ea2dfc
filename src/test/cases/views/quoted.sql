/* A comment /* in a comment */ ;

*/
SELECT customer_id AS "a ""b""", 'one;

COMMIT;

-- two' AS lines, 'it\'s C:\\' AS escapes, $x$'\$x$ AS dollars
FROM sales_ext.customers; -- the end
