<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/dama/play">
    <file>annotation-bar.ui</file>
    <file>board-page.ui</file>
    <file>editor.ui</file>
    <file>endgame-bar.ui</file>
    <file>evaluation-panel.ui</file>
    <file>line-button.ui</file>
    <file>move-pair.ui</file>
    <file>new-game-dialog.ui</file>
    <file>player-bar.ui</file>
    <file>status-card.ui</file>
    <file>style.css</file>
  </gresource>
  <gresource prefix="/dama/icons/scalable/actions">
    <file alias="dama-analysis-page-symbolic.svg">icons/dama-analysis-page-symbolic.svg</file>
  </gresource>
</gresources>
