-- After requested_scope.sql: packets in that range, of `package` or of everything. The kernel's per-interface events
-- name no app, and stand in only where android.network_packets was not recorded.
all_packets AS (
  SELECT ts, dur, package_name AS package, iface, direction = 'Received' AS is_received, packet_count, packet_length FROM android_network_packets
  UNION ALL
  SELECT ts, 0, NULL, str_split(track.name, ' ', 0), track.type = 'net_receive', 1, extract_arg(arg_set_id, 'len')
  FROM counter_track AS track CROSS JOIN counter ON counter.track_id = track.id
  WHERE track.type IN ('net_receive', 'net_transmit') AND NOT EXISTS (SELECT 1 FROM android_network_packets)
),
packets AS MATERIALIZED (
  SELECT all_packets.*, iface GLOB '*rmnet*' OR iface GLOB '*ccmni*' OR iface GLOB 'seth*' AS is_cellular
  FROM asked CROSS JOIN all_packets
  WHERE ts BETWEEN lo AND hi AND iface IS NOT 'lo' AND ('${package}' = '' OR package IS NULL OR package = '${package}')
)
