<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/dama/guest">
    <file>app.svg</file>
    <file>line.js</file>
    <file>page.css</file>
    <file>page.html</file>
    <file>page.js</file>
    <file>panels.js</file>
    <file>play-board.js</file>
    <file>sentences.js</file>
    <file>sounds.js</file>
    <file>words.js</file>
    <file>words.json</file>
  </gresource>
</gresources>
