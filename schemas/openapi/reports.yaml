x-mounts:
  workspace: /api/workspaces/{workspaceId}/reports
  legacy: /api/reports
paths:
  /{reportId}:
    parameters: &report
      - { name: reportId, in: path, required: true, schema: { type: string } }
    get:
      operationId: getReport
      summary: Read a report
      description: A caller that accepts `text/html` gets its 404 as a page too.
      tags: [Reports]
      x-permission: report:read
      x-errors: [report_not_found]
      responses: &page
        '200': { $ref: 'runs.yaml#/components/responses/Page' }
    delete:
      operationId: deleteReport
      summary: Delete a report
      description: The batch, snapshot or comparison that it shows stays.
      tags: [Reports]
      x-permission: report:delete
      x-errors: [report_not_found]
      responses:
        '200': { $ref: 'common.yaml#/components/responses/Done' }
  /{reportId}/export:
    parameters: *report
    get:
      operationId: exportReport
      summary: Download a report
      tags: [Reports]
      x-permission: report:read
      x-errors: [report_not_found]
      responses: *page
