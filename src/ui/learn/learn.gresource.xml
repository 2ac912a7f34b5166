<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/dama/learn">
    <file>exercise.ui</file>
    <file>learn-page.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
