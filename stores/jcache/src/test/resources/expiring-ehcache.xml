<config xmlns="http://www.ehcache.org/v3" xmlns:jsr107="http://www.ehcache.org/v3/jsr107">
  <service>
    <jsr107:defaults default-template="pages"/>
  </service>
  <cache-template name="pages">
    <expiry>
      <ttl unit="minutes">10</ttl>
    </expiry>
    <resources>
      <offheap unit="MB">1</offheap>
    </resources>
  </cache-template>
</config>
