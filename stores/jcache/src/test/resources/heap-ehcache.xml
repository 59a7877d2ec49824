<config xmlns="http://www.ehcache.org/v3" xmlns:jsr107="http://www.ehcache.org/v3/jsr107">
  <service>
    <jsr107:defaults default-template="pages"/>
  </service>
  <cache-template name="pages">
    <heap unit="entries">100</heap>
  </cache-template>
</config>
