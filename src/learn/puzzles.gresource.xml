<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/dama/puzzles">
    <file>puzzles.tsv</file>
  </gresource>
</gresources>
