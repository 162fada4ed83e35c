-- Binder calls, under the names that an engineer knows them by.
INCLUDE PERFETTO MODULE android.binder;
INCLUDE PERFETTO MODULE tracehound.stalls;

-- Every binder call that returned, and every one-way call.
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
-- The standard library leaves out a call if the process at either end is unknown, as in text without a TGID column,
-- or if no server is seen to take it. The caller waited all the same.
WITH
  left_out AS MATERIALIZED (
    SELECT call.id, call.ts, call.dur, call.name = 'binder transaction' AS is_sync, track.utid, reply.id AS reply_id, reply.ts AS reply_ts,
      reply.dur AS reply_dur, (SELECT utid FROM thread_track WHERE id = reply.track_id) AS reply_utid
    FROM slice AS call CROSS JOIN thread_track AS track ON track.id = call.track_id
    LEFT JOIN flow ON flow.slice_out = call.id
    LEFT JOIN slice AS reply ON reply.id = flow.slice_in
    WHERE call.name IN ('binder transaction', 'binder transaction async') AND call.dur >= 0
      AND +call.id NOT IN (SELECT binder_txn_id FROM android_binder_txns)
      -- One that has work inside it, or that its reply outlasts, has lost an event.
      AND NOT EXISTS (SELECT 1 FROM slice WHERE parent_id = call.id AND name NOT GLOB 'binder *')
      AND coalesce(reply.dur BETWEEN 0 AND call.dur, call.name = 'binder transaction' AND NOT EXISTS (SELECT 1 FROM slice WHERE parent_id = call.id))
  ),
  txns AS (
    SELECT binder_txn_id, client_ts, client_dur, is_sync, client_upid, client_utid, client_tid, client_thread, is_main_thread,
      server_upid, server_utid, server_tid, server_thread, server_ts, server_dur, aidl_name
    FROM android_binder_txns
    UNION ALL
    SELECT left_out.id, ts, dur, is_sync, client.upid, client.utid, client.tid, client.name, client.is_main_thread,
      server.upid, server.utid, server.tid, server.name, reply_ts, reply_dur,
      (SELECT min(name) FROM slice WHERE parent_id = reply_id AND name GLOB '[AH]IDL::*[Ss]erver')
    FROM left_out CROSS JOIN thread AS client ON client.id = left_out.utid LEFT JOIN thread AS server ON server.id = reply_utid
  )
SELECT
  binder_txn_id AS id,
  client_ts AS ts,
  iif(is_sync, client_dur, NULL) AS dur,
  is_sync,
  client_upid AS upid,
  coalesce(client.name, 'the process of tid ' || client_tid) AS process,
  client_utid AS utid,
  iif(txn.is_main_thread, 'main', client_thread) AS thread,
  client_utid IN (SELECT utid FROM th_looper_threads) AS is_main_thread,
  (SELECT parent.name FROM slice CROSS JOIN slice AS parent ON parent.id = slice.parent_id WHERE slice.id = binder_txn_id) AS called_from,
  server_upid,
  coalesce(server.name, 'the process of tid ' || server_tid, 'an unknown process') AS server,
  server_utid,
  server_thread,
  server_ts,
  server_dur,
  server_ts - client_ts AS dispatch_dur,
  -- HIDL's slices have no language in their name, which shifts their parts by one.
  iif(aidl_name GLOB 'HIDL::*', str_split(aidl_name, '::', 1) || '.' || str_split(aidl_name, '::', 2),
    str_split(aidl_name, '::', 2) || '.' || str_split(aidl_name, '::', 3)) AS method
FROM txns AS txn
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
SELECT slice.id, slice.ts, trace_end() - slice.ts AS dur, thread.upid, coalesce(th_processes.name, 'the process of tid ' || tid) AS process,
  iif(thread.is_main_thread, 'main', thread.name) AS thread, thread.utid IN (SELECT utid FROM th_looper_threads) AS is_main_thread,
  (SELECT name FROM th_processes WHERE pid = extract_arg(slice.arg_set_id, 'destination process')) AS server
FROM _th_open_spans AS open
CROSS JOIN slice ON slice.id = open.slice_id
CROSS JOIN thread ON thread.id = open.utid
LEFT JOIN th_processes USING (upid)
WHERE open.kind = 'binder' AND NOT EXISTS (SELECT 1 FROM slice AS later WHERE later.parent_id = slice.id);
