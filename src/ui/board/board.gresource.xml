<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/dama/board">
    <file>style.css</file>
    <file>move.wav</file>
    <file>capture.wav</file>
    <file>crown.wav</file>
    <file>win.wav</file>
    <file>loss.wav</file>
    <file>draw.wav</file>
  </gresource>
</gresources>
