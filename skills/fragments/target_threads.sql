-- The main and render threads of the app named by the `package` parameter, or of every process without it.
target_threads AS (
  SELECT utid, tid, thread.name AS thread_name, upid, pid, process.name AS process_name,
    iif(is_main_thread, 'MainThread', 'RenderThread') AS thread_type
  FROM thread JOIN process USING (upid)
  WHERE (is_main_thread OR thread.name = 'RenderThread')
    AND ('${package}' = '' OR process.name = '${package}' OR process.name GLOB '${package}:*')
)
