export interface SourceLocation {
  codebaseId: string;
  filePath: string;
  line: number;
  /** With its package or namespaces and classes. Absent outside any declaration. */
  symbol?: string;
  /**
   * `exact`: the named declaration, a named line inside it, or the call that opens the slice. `file`: the right file or
   * class, but the member is not there or the line lies elsewhere. `text`: a literal or bare name that reads the same.
   */
  confidence: 'exact' | 'file' | 'text';
  /** The redacted lines around it, from `textStartLine`. Only where mode and consent let them reach a model. */
  text?: string;
  textStartLine?: number;
}

export interface SourcePassage {
  codebaseId?: string;
  knowledgeSourceId?: string;
  chunkId: string;
  filePath: string;
  line: number;
  endLine: number;
  symbol?: string;
  title?: string;
  license?: string;
  /** The share of the query's words that it holds. */
  score: number;
  /** Redacted. Only where mode and consent let it reach a model. */
  text?: string;
}

/** The codebases and wikis that a run selected. Each call checks consent and the active index anew. */
export interface Sources {
  /** Where a slice name or stack frame is in the source, best first. */
  resolve(name: string): Promise<SourceLocation[]>;
  search(query: string, options: { kind: 'source' | 'wiki'; limit?: number }): Promise<SourcePassage[]>;
}
