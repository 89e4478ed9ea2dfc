-- [=origin]
-- Returns no rows when this is so: [=text]
[=query];
