<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/dama/statistics">
    <file>statistics-page.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
