<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/dama/review">
    <file>guide-card.ui</file>
    <file>review-panel.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
