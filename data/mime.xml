<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-pdn">
    <comment>Draughts games</comment>
    <comment xml:lang="ar">مباريات دامة</comment>
    <comment xml:lang="el">Παρτίδες ντάμας</comment>
    <comment xml:lang="tr">Dama oyunları</comment>
    <acronym>PDN</acronym>
    <expanded-acronym>Portable Draughts Notation</expanded-acronym>
    <sub-class-of type="text/plain"/>
    <generic-icon name="text-x-generic"/>
    <glob pattern="*.pdn"/>
  </mime-type>
</mime-info>
