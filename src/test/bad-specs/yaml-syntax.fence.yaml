```yaml
datasets:
```
