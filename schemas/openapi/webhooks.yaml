x-mounts:
  workspace: /api/workspaces/{workspaceId}/webhooks
paths:
  /:
    post:
      operationId: createWebhook
      summary: Have events sent to a URL
      description: In team mode the URL must lead to a public address, or to one that the operator has listed.
      tags: [Webhooks]
      x-permission: runtime:manage
      x-errors: [webhook_address_refused, too_many_webhooks]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/NewWebhook' }
            example: { url: 'https://ci.example.com/tracehound', events: [alert.opened, alert.fixed] }
      responses:
        '201': &withSecret
          description: The webhook, and its secret, which is never shown again.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/WebhookWithSecret' }
      callbacks:
        delivery:
          '{$request.body#/url}':
            post:
              operationId: receiveDelivery
              summary: What the webhook's URL receives
              description: The headers are those of Standard Webhooks. A delivery can arrive twice, with the same id.
              security: []
              parameters:
                - { name: webhook-id, in: header, required: true, description: "The delivery's id, the same in every attempt.", schema: { type: string } }
                - { name: webhook-timestamp, in: header, required: true, description: 'The time of this attempt, in seconds since 1970.', schema: { type: integer } }
                - { name: webhook-signature, in: header, required: true, description: '`v1,` and the HMAC-SHA256 of `id.timestamp.body` in base64. After a rotation there are two, with a space between.', schema: { type: string } }
              requestBody:
                required: true
                content:
                  application/json:
                    schema: { $ref: '#/components/schemas/WebhookPayload' }
                    example: { type: webhook.test, timestamp: '2026-03-02T09:30:00.000Z', workspaceId: shop, data: { webhook: { id: webhook-1f0c } } }
              responses:
                '2XX': { description: It is delivered. Any other reply is a failed attempt. }
                '410': { description: The webhook is disabled. }
                '429': { description: The webhook is sent nothing until its `Retry-After` has passed. }
    get:
      operationId: listWebhooks
      summary: List the workspace's webhooks, oldest first
      tags: [Webhooks]
      x-permission: runtime:manage
      responses:
        '200':
          description: All of them.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/WebhookList' }
  /{id}:
    parameters: &webhook
      - &id { name: id, in: path, required: true, schema: { type: string } }
    get:
      operationId: getWebhook
      summary: Read a webhook
      tags: [Webhooks]
      x-permission: runtime:manage
      x-errors: [webhook_not_found]
      responses:
        '200': &one
          description: The webhook.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/WebhookReply' }
    patch:
      operationId: updateWebhook
      summary: Change, disable or enable a webhook
      description: Pending deliveries go to a new URL at once. Disabling it makes them fail.
      tags: [Webhooks]
      x-permission: runtime:manage
      x-errors: [webhook_not_found, webhook_address_refused, webhook_secret_unreadable]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/WebhookChange' }
            example: { events: [alert.opened], isEnabled: true }
      responses: { '200': *one }
    delete:
      operationId: deleteWebhook
      summary: Delete a webhook and its deliveries
      tags: [Webhooks]
      x-permission: runtime:manage
      x-errors: [webhook_not_found]
      responses:
        '200': { $ref: 'common.yaml#/components/responses/Done' }
  /{id}/rotate-secret:
    parameters: *webhook
    post:
      operationId: rotateWebhookSecret
      summary: Give a webhook a new secret
      tags: [Webhooks]
      x-permission: runtime:manage
      x-errors: [webhook_not_found, webhook_secret_unreadable]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                overlapSeconds: { type: integer, minimum: 0, maximum: 604800, description: 'How long deliveries are signed with the previous secret too. Left out, it is a day.' }
            example: { overlapSeconds: 3600 }
      responses: { '200': *withSecret }
  /{id}/test:
    parameters: *webhook
    post:
      operationId: testWebhook
      summary: Send a webhook the event `webhook.test`
      tags: [Webhooks]
      x-permission: runtime:manage
      x-errors: [webhook_not_found, webhook_disabled, webhook_backlog_full]
      responses:
        '202': &queued
          description: The delivery is queued. Read it again to see how it went.
          content: &delivery
            application/json:
              schema: { $ref: '#/components/schemas/WebhookDeliveryReply' }
  /{id}/resend:
    parameters: *webhook
    post:
      operationId: resendFailedDeliveries
      summary: Send a webhook's failed deliveries again, oldest first
      description: It takes as many as the backlog has room for.
      tags: [Webhooks]
      x-permission: runtime:manage
      x-errors: [webhook_not_found, webhook_disabled, webhook_backlog_full]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                since: { type: integer, minimum: 0, maximum: 9999999999999, description: Only those whose `createdAt` is this or later. }
            example: { since: 1772443800000 }
      responses:
        '202':
          description: They are queued.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [success, count]
                properties:
                  success: { const: true }
                  count: { type: integer }
  /{id}/deliveries:
    parameters: *webhook
    get:
      operationId: listDeliveries
      summary: List a webhook's deliveries, newest first
      tags: [Webhooks]
      x-permission: runtime:manage
      x-errors: [webhook_not_found]
      parameters:
        - { name: status, in: query, schema: { $ref: '#/components/schemas/WebhookDeliveryStatus' } }
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 100, default: 50 } }
        - { $ref: 'common.yaml#/components/parameters/Cursor' }
      responses:
        '200':
          description: One page, without the bodies.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/WebhookDeliveryList' }
  /{id}/deliveries/{deliveryId}:
    parameters: &ofDelivery
      - *id
      - { name: deliveryId, in: path, required: true, schema: { type: string } }
    get:
      operationId: getDelivery
      summary: Read a delivery, with its body
      tags: [Webhooks]
      x-permission: runtime:manage
      x-errors: [webhook_not_found, delivery_not_found]
      responses:
        '200':
          description: The delivery.
          content: *delivery
  /{id}/deliveries/{deliveryId}/resend:
    parameters: *ofDelivery
    post:
      operationId: resendDelivery
      summary: Send a delivery again, now
      description: It keeps its id and body, and its retries begin anew.
      tags: [Webhooks]
      x-permission: runtime:manage
      x-errors: [webhook_not_found, delivery_not_found, webhook_disabled, webhook_backlog_full]
      responses: { '202': *queued }
components:
  schemas:
    WebhookEventType:
      enum: [alert.opened, alert.accepted, alert.fixed, gate.decided, batch.completed]
    WebhookFormat:
      enum: [json, slack]
    NewWebhook:
      type: object
      additionalProperties: false
      required: [url, events]
      properties:
        url: &url { type: string, maxLength: 2000, description: 'An HTTP or HTTPS URL, with no user or fragment.' }
        events: &events { type: array, minItems: 1, maxItems: 20, items: { $ref: '#/components/schemas/WebhookEventType' } }
        format: { $ref: '#/components/schemas/WebhookFormat', description: "Left out, it is `slack` for a URL of Slack's, and otherwise `json`." }
    WebhookChange:
      type: object
      additionalProperties: false
      properties:
        url: *url
        events: *events
        isEnabled: { type: boolean }
    Webhook:
      type: object
      additionalProperties: false
      required: [id, url, events, format, isEnabled, createdBy, createdAt]
      properties:
        id: &text { type: string }
        url: { type: string, description: "`****` stands for its query, and for the path of a URL of Slack's or in Slack's format." }
        events: *events
        format: { $ref: '#/components/schemas/WebhookFormat' }
        isEnabled: { type: boolean }
        disabledBy: { enum: [user, receiver], description: A receiver disables it by answering 410. }
        failingSince: { type: integer, description: Every attempt from this time on has failed. }
        previousSecretExpiresAt: { type: integer, description: 'Until then, deliveries are signed with the previous secret too.' }
        createdBy: *text
        createdAt: { type: integer }
    WebhookReply:
      type: object
      additionalProperties: false
      required: [success, webhook]
      properties:
        success: { const: true }
        webhook: { $ref: '#/components/schemas/Webhook' }
    WebhookWithSecret:
      type: object
      additionalProperties: false
      required: [success, webhook, secret]
      properties:
        success: { const: true }
        webhook: { $ref: '#/components/schemas/Webhook' }
        secret: { type: string, description: '`whsec_` and 32 bytes in base64.' }
    WebhookList:
      type: object
      additionalProperties: false
      required: [success, webhooks]
      properties:
        success: { const: true }
        webhooks: { type: array, items: { $ref: '#/components/schemas/Webhook' } }
    WebhookOutcome:
      enum: [delivered, rejected, redirected, timeout, unreachable, certificate_refused, address_refused, secret_unreadable]
    WebhookAttempt:
      description: Of the receiver's reply, only the status is kept.
      type: object
      additionalProperties: false
      required: [startedAt, durationMs, outcome]
      properties:
        startedAt: { type: integer }
        durationMs: { type: integer }
        outcome: { $ref: '#/components/schemas/WebhookOutcome' }
        statusCode: { type: integer }
        error: { type: string, description: 'Unless it was delivered, what to do.' }
    WebhookDeliveryStatus:
      enum: [pending, delivered, failed]
    WebhookDelivery:
      description: One event on its way to one webhook.
      type: object
      additionalProperties: false
      required: [id, type, status, attempts, createdAt]
      properties:
        id: { type: string, description: Its `webhook-id` header. }
        type: { type: string, description: "The event's type." }
        status: { $ref: '#/components/schemas/WebhookDeliveryStatus' }
        failure: { enum: [out_of_retries, webhook_disabled, backlog_full], description: Why it was given up. }
        attempts: { type: array, items: { $ref: '#/components/schemas/WebhookAttempt' }, description: 'The latest 20, oldest first.' }
        nextAttemptAt: { type: integer }
        createdAt: { type: integer }
        body: { type: string, description: The very text that is signed and sent. }
    WebhookDeliveryReply:
      type: object
      additionalProperties: false
      required: [success, delivery]
      properties:
        success: { const: true }
        delivery: { $ref: '#/components/schemas/WebhookDelivery' }
    WebhookDeliveryList:
      type: object
      additionalProperties: false
      required: [success, deliveries]
      properties:
        success: { const: true }
        deliveries: { type: array, items: { $ref: '#/components/schemas/WebhookDelivery' } }
        nextCursor: *text
    AlertPayload:
      type: object
      additionalProperties: false
      required: &payload [type, timestamp, workspaceId, data]
      properties:
        type: { enum: [alert.opened, alert.accepted, alert.fixed] }
        timestamp: &happened { type: string, format: date-time, description: When the event happened. }
        workspaceId: *text
        isAbridged: &abridged { const: true, description: 'It would have had over 64 KiB, so its lists and texts were cut short. Read the whole by its id.' }
        data:
          type: object
          additionalProperties: false
          required: [alert]
          properties:
            alert: { $ref: 'gates/alerts.yaml#/components/schemas/Alert' }
    GatePayload:
      type: object
      additionalProperties: false
      required: *payload
      properties:
        type: { const: gate.decided }
        timestamp: *happened
        workspaceId: *text
        isAbridged: *abridged
        data:
          type: object
          additionalProperties: false
          required: [gate]
          properties:
            gate:
              type: object
              additionalProperties: false
              required: [id, verdict, summary, url]
              properties:
                id: *text
                verdict: { $ref: 'gates/gates.yaml#/components/schemas/GateVerdict' }
                summary: *text
                url: &page { type: string, description: The page for people. It is a path unless the server knows its public address. }
                commit: { type: string, description: The candidate's. }
                branch: { type: string, description: The candidate's. }
    BatchPayload:
      description: A batch has ended, whether well or not.
      type: object
      additionalProperties: false
      required: *payload
      properties:
        type: { const: batch.completed }
        timestamp: *happened
        workspaceId: *text
        isAbridged: *abridged
        data:
          type: object
          additionalProperties: false
          required: [batch]
          properties:
            batch:
              type: object
              additionalProperties: false
              required: [id, status, skillId, traceCount, completedCount, failedCount, summary]
              properties:
                id: *text
                status: { $ref: 'runs.yaml#/components/schemas/RunStatus' }
                error: { $ref: 'runs.yaml#/components/schemas/RunError' }
                skillId: *text
                traceCount: { type: integer }
                completedCount: { type: integer }
                failedCount: { type: integer }
                summary: *text
                url: *page
    TestPayload:
      type: object
      additionalProperties: false
      required: *payload
      properties:
        type: { const: webhook.test }
        timestamp: *happened
        workspaceId: *text
        data:
          type: object
          additionalProperties: false
          required: [webhook]
          properties:
            webhook:
              type: object
              additionalProperties: false
              required: [id]
              properties:
                id: *text
    SlackText:
      type: object
      additionalProperties: false
      required: [type, text]
      properties:
        type: { enum: [plain_text, mrkdwn], description: Only the link to the event's page is `mrkdwn`. }
        text: { type: string, minLength: 1, maxLength: 3000 }
        emoji: { const: false }
        verbatim: { const: true }
    SlackPayload:
      description: Any event, in the format `slack`.
      type: object
      additionalProperties: false
      required: [text, mrkdwn, parse, unfurl_links, unfurl_media, blocks]
      properties:
        text: { type: string, description: What a notification shows. }
        mrkdwn: { const: false }
        parse: { const: none }
        unfurl_links: { const: false }
        unfurl_media: { const: false }
        blocks:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [type, text]
            properties:
              type: { enum: [header, section] }
              text: { $ref: '#/components/schemas/SlackText' }
    WebhookPayload:
      oneOf:
        - { $ref: '#/components/schemas/AlertPayload' }
        - { $ref: '#/components/schemas/GatePayload' }
        - { $ref: '#/components/schemas/BatchPayload' }
        - { $ref: '#/components/schemas/TestPayload' }
        - { $ref: '#/components/schemas/SlackPayload' }
