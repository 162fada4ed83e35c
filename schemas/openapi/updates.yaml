paths:
  /api/application-update/status:
    get:
      operationId: getUpdateStatus
      summary: Read what is known about newer versions
      description: Never waits. An expired answer starts a check in the background.
      tags: [Updates]
      x-permission: runtime:manage
      responses: &status
        '200':
          description: The status. A failed check is told in `lastError`.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/UpdateStatus' }
  /api/application-update/check:
    post:
      operationId: checkForUpdate
      summary: Check for a newer version
      description: Requests within 30 seconds of a check, or during one, share its answer.
      tags: [Updates]
      x-permission: runtime:manage
      responses: *status
components:
  schemas:
    Distribution:
      enum: [source, docker, npm]
    UpdateError:
      type: object
      additionalProperties: false
      required: [code, message, at]
      properties:
        code: { enum: [network_error, timeout, rate_limited, invalid_response, response_too_large, cache_error] }
        message: { type: string }
        at: { type: string, format: date-time }
    UpdateStatus:
      type: object
      additionalProperties: false
      required: [schemaVersion, state, current]
      properties:
        schemaVersion: { const: 1 }
        state: { enum: [disabled, checking, up_to_date, update_available, ahead, unsupported_channel, error] }
        checkedAt: { type: string, format: date-time, description: When `latest` was learnt. }
        stale: { type: boolean, description: '`latest` is the last good answer: it has expired, or a later check failed.' }
        source: { enum: [github-releases, npm-registry] }
        current:
          type: object
          additionalProperties: false
          required: [distribution, channel, version, target, signingMode]
          properties:
            distribution: { $ref: '#/components/schemas/Distribution' }
            channel: { const: stable }
            version: { type: string }
            commit: { type: string }
            target:
              type: object
              additionalProperties: false
              required: [os, arch]
              properties: { os: { type: string }, arch: { type: string } }
            signingMode: { enum: [source-checkout, container, npm-registry] }
        latest:
          type: object
          additionalProperties: false
          required: [version, releaseUrl]
          properties:
            version: { type: string }
            publishedAt: { type: string, format: date-time }
            releaseUrl: { type: string }
        action:
          description: How to upgrade. The server never does it.
          type: object
          additionalProperties: false
          required: [kind, url, command]
          properties:
            kind: { $ref: '#/components/schemas/Distribution' }
            url: { type: string }
            command: { type: string }
            imageTag: { type: string }
        lastError: { $ref: '#/components/schemas/UpdateError' }
