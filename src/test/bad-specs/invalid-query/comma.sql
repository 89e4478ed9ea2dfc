SELECT a,
  b,
FROM public.t
