<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/dama/web">
    <file>board.css</file>
    <file>board.js</file>
    <file>replay.css</file>
    <file>replay.js</file>
  </gresource>
</gresources>
