<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/dama/people">
    <file>profiles-dialog.ui</file>
  </gresource>
</gresources>
