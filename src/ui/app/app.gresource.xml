<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/dama/app">
    <file>preferences.ui</file>
    <file>tables-group.ui</file>
    <file>window.ui</file>
    <file>style.css</file>
  </gresource>
  <gresource prefix="/dama/icons/scalable/actions">
    <file alias="dama-draw-symbolic.svg">icons/dama-draw-symbolic.svg</file>
    <file alias="dama-first-symbolic.svg">icons/dama-first-symbolic.svg</file>
    <file alias="dama-flip-symbolic.svg">icons/dama-flip-symbolic.svg</file>
    <file alias="dama-games-page-symbolic.svg">icons/dama-games-page-symbolic.svg</file>
    <file alias="dama-hint-symbolic.svg">icons/dama-hint-symbolic.svg</file>
    <file alias="dama-last-symbolic.svg">icons/dama-last-symbolic.svg</file>
    <file alias="dama-learn-page-symbolic.svg">icons/dama-learn-page-symbolic.svg</file>
    <file alias="dama-lines-symbolic.svg">icons/dama-lines-symbolic.svg</file>
    <file alias="dama-mark-symbolic.svg">icons/dama-mark-symbolic.svg</file>
    <file alias="dama-next-moment-symbolic.svg">icons/dama-next-moment-symbolic.svg</file>
    <file alias="dama-next-symbolic.svg">icons/dama-next-symbolic.svg</file>
    <file alias="dama-play-page-symbolic.svg">icons/dama-play-page-symbolic.svg</file>
    <file alias="dama-previous-moment-symbolic.svg">icons/dama-previous-moment-symbolic.svg</file>
    <file alias="dama-previous-symbolic.svg">icons/dama-previous-symbolic.svg</file>
    <file alias="dama-replay-symbolic.svg">icons/dama-replay-symbolic.svg</file>
    <file alias="dama-resign-symbolic.svg">icons/dama-resign-symbolic.svg</file>
    <file alias="dama-statistics-page-symbolic.svg">icons/dama-statistics-page-symbolic.svg</file>
  </gresource>
</gresources>
