SELECT 'C:\' AS drive
