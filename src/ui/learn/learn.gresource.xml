<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/dama/learn">
    <file>exercise.ui</file>
    <file>keep-dialog.ui</file>
    <file>overview.ui</file>
    <file>set-page.ui</file>
    <file>style.css</file>
  </gresource>
  <gresource prefix="/dama/icons/scalable/actions">
    <file alias="dama-daily-symbolic.svg">icons/dama-daily-symbolic.svg</file>
    <file alias="dama-puzzle-symbolic.svg">icons/dama-puzzle-symbolic.svg</file>
    <file alias="dama-streak-symbolic.svg">icons/dama-streak-symbolic.svg</file>
  </gresource>
</gresources>
