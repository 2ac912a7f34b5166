<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/dama/entry">
    <file>move-bar.ui</file>
    <file>rest-card.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
