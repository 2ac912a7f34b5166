<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/dama/editor">
    <file>editor.ui</file>
  </gresource>
</gresources>
