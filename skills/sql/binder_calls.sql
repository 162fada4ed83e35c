-- Binder calls, under the names that an engineer knows them by.
INCLUDE PERFETTO MODULE android.binder;
INCLUDE PERFETTO MODULE tracehound.stalls;

-- Every binder call that was answered, and every one-way call.
CREATE PERFETTO TABLE th_binder_calls(
  id JOINID(slice.id),            -- The call's slice in the client.
  ts TIMESTAMP,                   -- When it began.
  dur DURATION,                   -- How long the client waited. A one-way call has none.
  is_sync BOOL,                   -- Whether the client waited for a reply.
  upid JOINID(process.id),        -- The client.
  process STRING,                 -- The client's name.
  utid JOINID(thread.id),         -- The calling thread.
  thread STRING,                  -- The thread's name, or main.
  is_main_thread BOOL,            -- Whether the thread is one of th_looper_threads.
  called_from STRING,             -- The name of the slice around the call.
  server_upid JOINID(process.id), -- The server.
  server STRING,                  -- The server's name.
  server_utid JOINID(thread.id),  -- The thread that took the call.
  server_thread STRING,           -- That thread's name.
  server_ts TIMESTAMP,            -- When it took the call.
  server_dur DURATION,            -- How long it worked on it.
  dispatch_dur DURATION,          -- The time until a thread of the server took the call.
  method STRING                   -- The interface and method, if AIDL or HIDL slices were recorded.
) AS
SELECT
  binder_txn_id AS id,
  client_ts AS ts,
  iif(is_sync, client_dur, NULL) AS dur,
  is_sync,
  client_upid AS upid,
  client.name AS process,
  client_utid AS utid,
  iif(txn.is_main_thread, 'main', client_thread) AS thread,
  client_utid IN (SELECT utid FROM th_looper_threads) AS is_main_thread,
  (SELECT parent.name FROM slice CROSS JOIN slice AS parent ON parent.id = slice.parent_id WHERE slice.id = binder_txn_id) AS called_from,
  server_upid,
  server.name AS server,
  server_utid,
  server_thread,
  server_ts,
  server_dur,
  server_ts - client_ts AS dispatch_dur,
  -- HIDL's slices have no language in their name, which shifts their parts by one.
  iif(aidl_name GLOB 'HIDL::*', str_split(aidl_name, '::', 1) || '.' || interface, interface || '.' || method_name) AS method
FROM android_binder_txns AS txn
LEFT JOIN th_processes AS client ON client.upid = client_upid
LEFT JOIN th_processes AS server ON server.upid = server_upid
ORDER BY id;

-- Calls that had not returned when the trace ended, which the standard library leaves out.
CREATE PERFETTO TABLE th_unanswered_binder_calls(
  id JOINID(slice.id),     -- The call's slice.
  ts TIMESTAMP,            -- When it began.
  dur DURATION,            -- The time from then to the end of the trace.
  upid JOINID(process.id), -- The client.
  process STRING,          -- The client's name.
  thread STRING,           -- The thread's name, or main.
  is_main_thread BOOL,     -- Whether the thread is one of th_looper_threads.
  server STRING            -- The name of the process that was called.
) AS
SELECT slice.id, slice.ts, trace_end() - slice.ts AS dur, thread.upid, th_processes.name AS process,
  iif(thread.is_main_thread, 'main', thread.name) AS thread, thread.utid IN (SELECT utid FROM th_looper_threads) AS is_main_thread,
  (SELECT name FROM th_processes WHERE pid = extract_arg(slice.arg_set_id, 'destination process')) AS server
FROM _th_open_spans AS open
CROSS JOIN slice ON slice.id = open.slice_id
CROSS JOIN thread ON thread.id = open.utid
LEFT JOIN th_processes USING (upid)
WHERE open.kind = 'binder' AND NOT EXISTS (SELECT 1 FROM slice AS later WHERE later.parent_id = slice.id);
