<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/dama/play">
    <file>annotation-bar.ui</file>
    <file>board-page.ui</file>
    <file>editor.ui</file>
    <file>endgame-bar.ui</file>
    <file>evaluation-panel.ui</file>
    <file>game-menu.ui</file>
    <file>line-button.ui</file>
    <file>move-pair.ui</file>
    <file>new-game-dialog.ui</file>
    <file>player-bar.ui</file>
    <file>result-card.ui</file>
    <file>style-dark.css</file>
    <file>style.css</file>
  </gresource>
  <gresource prefix="/dama/icons/scalable/actions">
    <file alias="dama-analysis-page-symbolic.svg">icons/dama-analysis-page-symbolic.svg</file>
    <file alias="dama-trophy-symbolic.svg">icons/dama-trophy-symbolic.svg</file>
  </gresource>
</gresources>
