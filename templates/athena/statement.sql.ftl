-- [=origin]
-- [=note].
[=statement];
