<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/dama/games">
    <file>collection-bar.ui</file>
    <file>collections-dialog.ui</file>
    <file>cross-table-view.ui</file>
    <file>details-dialog.ui</file>
    <file>explorer.ui</file>
    <file>filter-button.ui</file>
    <file>game-row.ui</file>
    <file>games-page.ui</file>
    <file>players-dialog.ui</file>
    <file>style.css</file>
    <file>style-hc.css</file>
  </gresource>
  <gresource prefix="/dama/icons/scalable/actions">
    <file alias="dama-filter-symbolic.svg">icons/dama-filter-symbolic.svg</file>
  </gresource>
</gresources>
