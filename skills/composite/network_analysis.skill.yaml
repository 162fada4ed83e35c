name: network_analysis
version: '1'
type: composite
category: io
overview: { role: last_resort, order: 66 }
meta:
  display_name: Network analysis
  description: Traffic by app and interface, TCP retransmissions, and how long small transfers keep the mobile radio awake.
  tags: [network, traffic, radio]
triggers:
  keywords:
    en: [network, traffic, packets, bandwidth, data usage, tcp, retransmission, wifi, cellular, mobile radio, download, upload, mobile data, internet, http]
    zh: [网络, 流量, 带宽, 数据包, 重传, 蜂窝, 下载, 上传, 网速, 联网]
translations:
  zh: { network.received_bytes: 接收流量, network.sent_bytes: 发送流量, chatty_radio: 频繁唤醒蜂窝网络, heavy_mobile_data: 移动数据用量大,
    retransmissions: TCP重传 }
prerequisites:
  modules: [tracehound.system, android.network_packets]
inputs:
  - { use: package, description: "Count only this app's packets. That needs android.network_packets." }
  - { use: range }

subject:
  package: ${network_summary.data[0].package}
summary: ${headline.data[0].text}
metrics:
  - { key: network.received_bytes, label: Received, unit: bytes, from: network_summary.received_bytes, missing: &no_packets '${item.not_measured}' }
  - { key: network.sent_bytes, label: Sent, unit: bytes, from: network_summary.sent_bytes, missing: *no_packets }
  - { key: network.packet_count, label: Packets, unit: count, from: network_summary.packets, missing: *no_packets }
  - { key: network.cellular_bytes, label: Over mobile data, unit: bytes, from: network_summary.cellular_bytes, missing: *no_packets }
  - { key: network.retransmit_count, label: TCP retransmissions of the device, unit: count, from: network_summary.retransmits, missing: 'The trace has no TCP retransmission and no sign that they were recorded. Record the ftrace event tcp/tcp_retransmit_skb.' }

steps:
  - id: network_summary
    type: atomic
    name: Traffic
    description: Loopback traffic is left out.
    display: { layer: overview, level: key, hidden_columns: [not_measured, app_missing, device_sent_packets] }
    sql_fragments: &range [fragments/requested_scope.sql, fragments/network_traffic.sql]
    sql: |
      WITH
        facts AS MATERIALIZED (
          SELECT EXISTS (SELECT 1 FROM all_packets) AS has_packets, EXISTS (SELECT 1 FROM android_network_packets) AS has_apps,
            EXISTS (SELECT 1 FROM track WHERE type = 'net_tcp_retransmit_skb')
              OR EXISTS (SELECT 1 FROM metadata WHERE name = 'trace_config_pbtxt' AND str_value GLOB '*tcp_retransmit_skb*') AS has_retransmits
        ),
        notices AS MATERIALIZED (
          SELECT
            coalesce(range_missing, CASE
              WHEN NOT has_packets THEN
                'The trace has no network traffic. Record the data source android.network_packets (Android 14 and later) with android.packages_list, or the ftrace events net/netif_receive_skb and net/net_dev_xmit.'
              WHEN has_apps AND app_missing IS NOT NULL AND NOT EXISTS (SELECT 1 FROM all_packets WHERE package = '${package}')
                AND NOT EXISTS (SELECT 1 FROM package_list WHERE package_name = '${package}') THEN
                'No packet or process belongs to ${package}. Check the name, and record android.packages_list.'
            END) AS not_measured,
            iif('${package}' = '' OR has_apps, NULL,
              'These figures are the whole device''s. To tell apps apart, record the data source android.network_packets, on Android 14 or later.') AS app_missing
          FROM asked, asked_app, facts
        ),
        traffic AS (
          SELECT total(packet_length * is_received) AS received_bytes, total(packet_length * (NOT is_received)) AS sent_bytes,
            total(packet_count) AS packets, total(packet_length * is_cellular) AS cellular_bytes
          FROM packets
        )
      SELECT iif(has_apps, nullif('${package}', ''), NULL) AS package, traffic.*,
        iif(has_retransmits, (
          SELECT count() FROM track CROSS JOIN slice ON slice.track_id = track.id WHERE track.type = 'net_tcp_retransmit_skb' AND ts BETWEEN lo AND hi
        ), NULL) AS retransmits,
        (SELECT sum(packet_count) FROM all_packets WHERE NOT is_received AND ts BETWEEN lo AND hi) AS device_sent_packets,
        (hi - lo) / 1e6 AS dur_ms, notices.*
      FROM asked, facts, notices LEFT JOIN traffic ON not_measured IS NULL

  - id: traffic_by_app
    type: atomic
    name: Traffic by app and interface
    condition: &has_packets network_summary.data[0].packets > 0
    display: { level: key }
    sql_fragments: *range
    sql: |
      SELECT package, iface AS interface, is_cellular, sum(packet_length * is_received) AS received_bytes,
        sum(packet_length * (NOT is_received)) AS sent_bytes, sum(packet_count) AS packets
      FROM packets GROUP BY package, iface ORDER BY sum(packet_length) DESC LIMIT 30

  - id: radio_use
    type: atomic
    name: Use of the mobile radio
    description: A burst ends after 2 s of silence. The time awake is an estimate, for a radio that stays up 10 s after each packet.
    condition: network_summary.data[0].cellular_bytes > 0
    display: true
    sql_fragments: *range
    sql: |
      WITH
        cellular AS MATERIALIZED (SELECT coalesce(package, 'The device') AS sender, ts, dur, packet_count, packet_length FROM packets WHERE is_cellular),
        bursts AS MATERIALIZED (
          SELECT sender, count() AS bursts, sum(packet_length) AS total_bytes FROM android_network_uptime_spans!(cellular, (sender), 2000000000) GROUP BY sender
        ),
        awake AS MATERIALIZED (
          SELECT sender, sum(th_dur_between!(ts, dur, lo, hi)) AS dur FROM asked, android_network_uptime_spans!(cellular, (sender), 10000000000) GROUP BY sender
        )
      SELECT sender, bursts, total_bytes, dur / 1e6 AS radio_awake_ms, 100.0 * dur / (hi - lo) AS radio_awake_pct
      FROM asked, bursts JOIN awake USING (sender) ORDER BY dur DESC LIMIT 20

  - id: headline
    type: atomic
    name: The answer in words
    sql: |
      SELECT coalesce(not_measured,
        printf('%s received %.1f kB and sent %.1f kB in %d packets over %.1f s, %.1f kB of it on mobile data.',
          coalesce(package, 'The device'), received_bytes / 1e3, sent_bytes / 1e3, packets, dur_ms / 1e3, cellular_bytes / 1e3)
        || iif(package IS NULL AND '${traffic_by_app.data[0].package}' != '', ' ${traffic_by_app.data[0].package} moved the most.', '')) AS text
      FROM ${network_summary}

  - id: limits
    type: diagnostic
    name: What could not be measured
    rules:
      - { id: no_traffic, for_each: network_summary, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
      - { id: apps_unknown, for_each: network_summary, condition: '!item.not_measured && item.app_missing', severity: warning, diagnosis: '${item.app_missing}' }

  - id: findings
    type: diagnostic
    name: What to change
    rules:
      - id: chatty_radio
        for_each: radio_use
        condition: item.bursts >= 5 && item.total_bytes / item.bursts < 10000 && item.radio_awake_pct >= 50
        diagnosis: >-
          ${item.sender} moved only ${(item.total_bytes / 1000).toFixed(1)} kB in ${item.bursts} separate bursts, which keeps the mobile radio awake
          for an estimated ${item.radio_awake_pct.toFixed(0)}% of the time.
        suggestions: ['Batch analytics and syncs with WorkManager, and replace polling with push messages.']
      - id: heavy_mobile_data
        for_each: radio_use
        condition: item.total_bytes >= 50e6
        diagnosis: ${item.sender} moved ${(item.total_bytes / 1e6).toFixed(0)} MB over mobile data.
        suggestions: ['Unless the user asked for it, require NetworkType.UNMETERED for the transfer, and cache what it fetches.']
      - id: retransmissions
        for_each: network_summary
        condition: item.retransmits >= 10 && item.device_sent_packets > 0 && item.retransmits >= 0.02 * item.device_sent_packets
        diagnosis: The device retransmitted ${item.retransmits} TCP segments against ${item.device_sent_packets} packets sent, so the link was losing packets.
        suggestions: ['Slow requests here may be the fault of the link: measure again on a good one. For such users, back off between retries and consider HTTP/3.']
