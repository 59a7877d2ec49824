<config xmlns="http://www.ehcache.org/v3" xmlns:jsr107="http://www.ehcache.org/v3/jsr107">
  <service>
    <jsr107:defaults default-template="counters"/>
  </service>
  <cache-template name="counters">
    <resources>
      <offheap unit="MB">256</offheap>
    </resources>
  </cache-template>
</config>
