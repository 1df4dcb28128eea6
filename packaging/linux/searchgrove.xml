<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-searchgrove-search">
    <comment>Searchgrove saved search</comment>
    <comment xml:lang="ro">Căutare Searchgrove salvată</comment>
    <icon name="searchgrove"/>
    <glob pattern="*.grove"/>
  </mime-type>
  <mime-type type="application/x-searchgrove-ese-project">
    <comment>Searchgrove ESE project</comment>
    <comment xml:lang="ro">Proiect ESE Searchgrove</comment>
    <icon name="searchgrove"/>
    <glob pattern="*.sgese"/>
  </mime-type>
</mime-info>
