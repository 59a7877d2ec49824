<config xmlns="http://www.ehcache.org/v3" xmlns:jsr107="http://www.ehcache.org/v3/jsr107">
  <service>
    <jsr107:defaults default-template="counters" enable-management="true" enable-statistics="true"/>
  </service>
  <cache-template name="counters">
    <resources>
      <offheap unit="MB">4</offheap>
    </resources>
  </cache-template>
</config>
