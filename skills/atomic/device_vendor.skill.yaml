name: device_vendor
version: '1'
type: composite
category: system
meta:
  display_name: Device vendor
  description: Whose build of Android recorded the trace, or failing that whose chip, and what shows it.
  tags: [device, vendor]
triggers:
  keywords:
    en: [vendor, manufacturer, oem, chipset, who made, phone brand, soc]
    zh: [厂商, 品牌, 芯片, 制造商, 哪家]
summary:
  from: vendor
  when: row.sign
  text: The vendor is ${row.vendor}, going by the ${row.sign} "${row.value}".
metrics:
  - { key: device.vendor_confidence, label: Confidence in the vendor, unit: ratio, direction: neutral, from: vendor.confidence }
steps:
  - id: signs
    type: atomic
    display: { title: Signs of a vendor }
    sql: |
      WITH
      -- Confidence ranks the kinds of sign: what the build says of itself, then what runs on it, then its chip.
      brands(vendor, brand, confidence) AS (VALUES
        ('oppo', 'oppo', 0.95), ('oppo', 'oneplus', 0.95), ('oppo', 'realme', 0.95),
        ('vivo', 'vivo', 0.95), ('vivo', 'iqoo', 0.95),
        ('xiaomi', 'xiaomi', 0.95), ('xiaomi', 'redmi', 0.95), ('xiaomi', 'poco', 0.95),
        ('honor', 'honor', 0.95), ('samsung', 'samsung', 0.95),
        ('transsion', 'tecno', 0.95), ('transsion', 'infinix', 0.95), ('transsion', 'itel', 0.95),
        ('aosp', 'google', 0.9), ('aosp', 'android', 0.7), ('aosp', 'generic', 0.7),
        -- Huawei's brand is on its Android builds too.
        ('harmonyos', 'huawei', 0.65)
      ),
      patterns(vendor, sign, pattern, confidence) AS (
        SELECT vendor, 'build fingerprint', brand || '/*', confidence FROM brands
        UNION ALL
        SELECT vendor, 'manufacturer', brand || '*', confidence FROM brands
        UNION ALL
        SELECT * FROM (VALUES
          ('harmonyos', 'system name', '*harmony*', 0.95),
          ('harmonyos', 'process', 'com.ohos.*', 0.75), ('harmonyos', 'process', 'com.huawei.harmonyos.*', 0.75),
          ('oppo', 'process', 'com.oplus.*', 0.75), ('oppo', 'process', 'com.coloros.*', 0.75),
          ('vivo', 'process', 'com.vivo.*', 0.75), ('xiaomi', 'process', 'com.miui.*', 0.75),
          ('honor', 'process', 'com.hihonor.*', 0.75), ('transsion', 'process', 'com.transsion.*', 0.75),
          ('samsung', 'process', 'com.sec.android.app.launcher', 0.75),
          ('samsung', 'process', '*vendor.samsung.hardware.*', 0.75),
          ('mtk', 'chip', 'mt[0-9]*', 0.6), ('qualcomm', 'chip', 'sm[0-9]*', 0.6),
          ('qualcomm', 'chip', 'sdm[0-9]*', 0.6), ('qualcomm', 'chip', 'msm[0-9]*', 0.6),
          ('mtk', 'process', '*vendor.mediatek.*', 0.5), ('mtk', 'process', 'com.mediatek.*', 0.5),
          ('qualcomm', 'process', '*vendor.qti.*', 0.5), ('qualcomm', 'process', 'com.qualcomm.*', 0.5)
        )
      ),
      fields(name, sign) AS (VALUES
        ('android_build_fingerprint', 'build fingerprint'), ('android_device_manufacturer', 'manufacturer'),
        ('android_soc_model', 'chip'), ('system_name', 'system name')
      ),
      facts(sign, value) AS (
        SELECT sign, str_value FROM metadata JOIN fields USING (name)
        UNION
        SELECT 'process', name FROM process WHERE name IS NOT NULL
      )
      SELECT vendor, confidence, sign, min(value) AS value, count() AS matches
      FROM facts JOIN patterns USING (sign)
      WHERE lower(value) GLOB pattern
      GROUP BY vendor, confidence, sign
      ORDER BY confidence DESC, matches DESC, vendor, sign
  - id: vendor
    type: atomic
    display: { title: Vendor, layer: overview, level: key }
    sql: |
      SELECT
        coalesce(${signs.data[0].vendor}, 'unknown') AS vendor,
        ${signs.data[0].confidence|0} AS confidence,
        ${signs.data[0].sign} AS sign,
        ${signs.data[0].value} AS value
  - id: gap
    type: atomic
    name: Why there is no answer
    condition: signs.data.length === 0
    sql: |
      SELECT 'Nothing in the trace names a known vendor. Record with Perfetto on the device, with the linux.process_stats data source, to get the build fingerprint and the names of processes.' AS not_measured

  - id: findings
    type: diagnostic
    inputs: [vendor]
    rules:
      - { id: vendor_unknown, for_each: gap, condition: item.not_measured, severity: warning, diagnosis: '${item.not_measured}', evidence_fields: [not_measured] }
