-- Figures for sentences, in a unit in which a small one does not read as zero.

-- A size in words.
CREATE PERFETTO MACRO th_size_text(
  bytes Expr, -- The size.
  digits Expr -- How many decimals to give megabytes.
)
-- Such as 12.5 MB, 40 KB or 352 bytes.
RETURNS Expr AS (
  CASE
    WHEN abs($bytes) >= 1048576 THEN printf('%.*f MB', $digits, ($bytes) / 1048576.0)
    WHEN abs($bytes) >= 4096 THEN printf('%.0f KB', ($bytes) / 1024.0)
    ELSE printf('%.0f %s', $bytes, iif(abs($bytes) = 1, 'byte', 'bytes'))
  END
);

-- A length of time in words.
CREATE PERFETTO MACRO th_time_text(
  ms Expr -- The length in milliseconds.
)
-- Such as 2.1 s or 42.7 ms.
RETURNS Expr AS (
  CASE WHEN ($ms) >= 100 THEN printf('%.1f s', ($ms) / 1e3) WHEN ($ms) >= 0.1 THEN printf('%.1f ms', $ms) ELSE 'under 0.1 ms' END
);
