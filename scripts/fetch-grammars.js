// Puts the tree-sitter grammars in vendor/grammars.
