<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/dama/play">
    <file>annotation-bar.ui</file>
    <file>editor.ui</file>
    <file>evaluation-panel.ui</file>
    <file>line-button.ui</file>
    <file>move-row-view.ui</file>
    <file>new-game-dialog.ui</file>
    <file>play-page.ui</file>
    <file>player-bar.ui</file>
    <file>status-card.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
